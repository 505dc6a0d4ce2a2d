"""Robot-independent geometry, world files, ink and map rendering."""

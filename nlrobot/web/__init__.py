"""The HTTP API and web page of `nlrobot serve`."""

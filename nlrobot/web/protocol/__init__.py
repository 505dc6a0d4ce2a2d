"""The protocol between the web page and one user's session, independent of any transport.

An adapter wraps a `Session` in a `PageSession`, runs `handlers` through a `PageRequest`, and sends the messages of a
`Subscriber`. Nothing here starts a thread or needs an event loop.
"""

"""The Thymio II: a driver for USB or TCP, and a model for the simulator."""

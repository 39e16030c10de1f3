#!/usr/bin/env python3
"""The cases for the virtio driver."""

import sys

sys.dont_write_bytecode = True

import harness

harness.main("virtio")

#!/usr/bin/env python3
"""The cases for the bochs driver."""

import sys

sys.dont_write_bytecode = True

import harness

harness.main("bochs")

"""Draws the art and lays out the maps in assets/."""

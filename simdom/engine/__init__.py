"""Thousands of matches in lockstep: each is a lane, and every kernel is a branch-free loop over lanes."""

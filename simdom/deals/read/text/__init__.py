"""Deals as people type them: cut into `lines`, split into deals, and then read by `whole_deal`."""

"""Which bot is stronger?"""

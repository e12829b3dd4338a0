"""How does one way to play go?"""

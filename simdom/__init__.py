"""simdom"""

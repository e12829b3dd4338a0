"""What should we play?"""

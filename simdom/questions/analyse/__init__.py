"""What was each move worth, and what should be played?"""

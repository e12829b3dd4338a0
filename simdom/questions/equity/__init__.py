"""What is the chance of winning the match from this score?"""

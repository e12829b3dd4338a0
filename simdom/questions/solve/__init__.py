"""What is a deal worth with all hands open?"""

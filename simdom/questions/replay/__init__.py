"""What happened in this deal, or in this simulated match?"""

"""A local page that asks a club's questions, and referees written deals."""

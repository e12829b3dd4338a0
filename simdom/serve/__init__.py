"""A local page that makes cards and referees written deals."""

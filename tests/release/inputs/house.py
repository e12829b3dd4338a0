"""Never edit or reformat this file: stored runs know its functions by their fingerprints."""


def block_when_behind(moves):
    return moves.closes * (moves.score < moves.their_score)


def pace(deal):
    return deal.passes / deal.turns

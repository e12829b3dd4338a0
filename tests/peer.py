"""Bridges to PyPI's `dominoes`, an independent implementation."""

import dominoes

from simdom.tiles import tiles_of


def domino(tile):
    return dominoes.Domino(tile.low, tile.high)


def new_game(hands, opener):
    """From four masks of tiles."""
    held = [dominoes.Hand(map(domino, tiles_of(int(hand)))) for hand in hands]
    leads = tuple((piece, True) for piece in held[opener])
    return dominoes.Game(dominoes.Board(), held, [], opener, leads, opener, None)


def play(game, move):
    """`dominoes` raises if the move is illegal, and passes by itself."""
    game.make_move(domino(move.tile), move.end is None or move.end == game.board.left_end())

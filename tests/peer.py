"""Bridges to PyPI's `dominoes`, an independent implementation."""

import random

import dominoes

from simdom.tiles import TILES, tiles_of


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


def as_bot(player):
    """One of its players as a plain-Python bot. The other hands hold arbitrary tiles, which it redeals."""

    def choose(view, rng):
        random.seed(int(rng.integers(2**63)))
        laid = [[move.tile for mover, move in view.history if move and mover == seat] for seat in range(4)]
        unseen = [tile for tile in TILES if tile not in view.hand and not any(tile in own for own in laid)]
        hands = [
            view.hand if seat == view.seat else [unseen.pop() for _ in range(count)]
            for seat, count in enumerate(view.counts)
        ]
        board, moves = dominoes.Board(), []
        for _, move in view.history:
            moves.append(move and (domino(move.tile), move.end is None or move.end == board.left_end()))
            if move:
                board.add(*moves[-1])
        legal = {
            (domino(move.tile), move.end is None or move.end == board.left_end()): move for move in view.legal
        }
        held, opener = [dominoes.Hand(map(domino, hand)) for hand in hands], (view.seat - len(moves)) % 4
        game = dominoes.Game(board, held, moves, view.seat, tuple(legal), opener, None)
        player(game)
        return legal[game.valid_moves[0]]

    return choose

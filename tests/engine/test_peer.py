import pandas as pd

import simdom
from simdom.tiles import TILES, Move
from tests import peer


def test_dominoes_accepts_and_scores_our_deals_alike():
    """It scores all four hands, gives a block to the lighter team, and a tie to nobody: that is `fid`."""
    run = simdom.simulate("fid", ("random", "heavy"), matches=200, seed=1, keep="moves", jobs=1)
    by_deal = run.moves.groupby(["match", "deal"])
    for deal, (_, moves) in zip(run.deals.itertuples(), by_deal, strict=True):
        game = peer.new_game((deal.hand0, deal.hand1, deal.hand2, deal.hand3), deal.opener)
        for seat, code, end in zip(moves.seat, moves.tile.cat.codes, moves.end, strict=True):
            if code >= 0:
                assert game.turn == seat
                peer.play(game, Move(TILES[code], None if pd.isna(end) else end))
        assert game.result == (deal.last_player, deal.ending == "out", deal.points0 - deal.points1)
    assert run.deals.tied.any()

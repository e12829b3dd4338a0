import pytest
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

import simdom
from simdom.report.charts import lettering
from tests.report.test_report import DEAL

QUICK = {"bots": "heavy", "matches": 200, "seed": 1, "jobs": 1}
# Of the fonts that come with matplotlib, none has the first, and only STIX has the second.
NOWHERE, ELSEWHERE = "\N{EGYPTIAN HIEROGLYPH A001}", "\N{MATHEMATICAL BOLD FRAKTUR CAPITAL A}"


@pytest.fixture(autouse=True)
def _with_only_matplotlibs_fonts(monkeypatch):
    monkeypatch.setattr(
        fontManager, "ttflist", [own for own in fontManager.ttflist if "mpl-data" in own.fname]
    )
    lettering._installed.cache_clear()
    lettering._font_with.cache_clear()
    yield
    lettering._installed.cache_clear()


def drawn_with(name):
    deal = simdom.Deal.from_dict(DEAL.to_dict() | {"names": [name, "B", "C", "D"]})
    yield simdom.card({name: "mexico"}, **QUICK).plot()
    yield simdom.compare({name: "mexico", "B": "fid"}, **QUICK).plot("estimates")
    yield simdom.analyse(deal, samples=100, seed=1).plot("deal1-hands")


@pytest.mark.filterwarnings("error")
def test_a_letter_is_drawn_in_another_font_or_left_out_with_a_note(caplog, tmp_path):
    for figure in drawn_with(f"Ana{ELSEWHERE} {NOWHERE}\N{VARIATION SELECTOR-16}"):
        figure.savefig(tmp_path / "image.png")
        named = [own for own in figure.findobj(Text) if "Ana" in own.get_text()]
        assert named
        assert all(ELSEWHERE in own.get_text() and NOWHERE not in own.get_text() for own in named)
    assert {*caplog.messages} == {f"No font here has {NOWHERE}, so images leave it out."}

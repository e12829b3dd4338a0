from hypothesis import strategies as st

from simdom.rules import CHOICES, FIELDS, Rules

BONUSES = [field for field in FIELDS if field.endswith("_bonus")]


@st.composite
def mixtures(draw):
    """Any rules at all, on a scale that keeps matches to a few deals."""
    fields = {field: draw(st.sampled_from(choices)) for field, choices in CHOICES.items()}
    unit = 1 if fields["scoring"] == "wins" or fields["rounding"] == "tenth" else 20
    amount = st.just(0) | st.integers(1, 2 * unit)
    return Rules(
        **fields,
        **{field: draw(amount) for field in (*BONUSES, "draw_if_losers_below", "draw_if_losers_reach")},
        deal_bonuses=draw(st.lists(amount, max_size=4)),
        redeal_doubles=draw(st.sampled_from([0, 4, 5, 6, 7])),
        double_blank=draw(st.just(0) | st.integers(1, 100)),
        target=draw(st.integers(1, 5 * unit)),
        streak=draw(st.booleans()),
    )

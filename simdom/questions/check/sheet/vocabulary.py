"""What a heading means, in English, Spanish or Portuguese."""

import re
from functools import lru_cache
from typing import NamedTuple

from simdom.errors import fold

# A heading with words of several kinds is of the first: "match date" is a date.
_KINDS = {
    "opened": "opened opener openers opens opening open started starter starts lead led leads"
    " salio salieron sale salida salidor abrio abre empezo empieza saiu sai saida abriu comecou comeca",
    "deals": "deals hands rounds manos rondas maos rodadas",
    "time": "time start timestamp datetime hora horario inicio",
    "date": "date day when fecha dia data",
    "total": "total totals running cumulative acumulado",
    "score": "score scores result marcador puntaje puntuacion resultado placar pontuacao",
    "points": "points pts pt puntos ptos tantos pontos",
    "player": "player name partner p jugador jugadora nombre companero j jogador jogadora nome parceiro",
    "pair": "pair team side couple players opponent opponents pareja equipo jugadores rival rivales"
    " dupla equipe par jogadores adversario adversarios",
    "match": "match game partida partido juego jogo",
}
SCORE_KINDS = ("score", "points", "total")
# Each way to tell the sides apart, with its words for the first and for the second.
_SIDES = {
    "letter": ("a", "b"),
    "ground": ("home local locales casa mandante", "away visitor visitors visitante visitantes visita fora"),
    "us": ("us we our nosotros nosotras nos", "them they their ellos ellas eles elas"),
    "compass": ("ns", "ew eo lo"),
    "result": (
        "winner winners winning ganador ganadores ganadora vencedor vencedores vencedora",
        "loser losers losing perdedor perdedores perdedora",
    ),
}
_FILLERS = "of the by who and no n nr num number id final first played s de del la el los y quien numero"
_FILLERS += " jugadas do da e quem jogadas"

_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_SIDE_OF = {
    word: (way, place) for way, sides in _SIDES.items() for place in (0, 1) for word in sides[place].split()
}
_KNOWN = {*_KIND_OF, *_SIDE_OF, *_FILLERS.split()}
_TOTAL = re.compile(
    r"((grand?|sub|season)_?)?(total(s|es)?|totais|sum|suma|soma|average|mean|promedio|media)"
    r"(_general|_geral)?\W*"
)


class Meaning(NamedTuple):
    kind: str  # empty if the heading is not known; "side" if it names a side and no more, as "Us" does
    way: str = ""  # in which it tells the sides apart
    place: int = 0  # of its side, in that way's order


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> Meaning:
    words = re.findall(r"[^\W\d_]+|[0-9]{1,9}", fold(heading))
    numbers = {at: int(word) for at, word in enumerate(words) if word.isdecimal()}
    if not all(word in _KNOWN or word.isdecimal() for word in words):
        return Meaning("")
    kinds, sides = {_KIND_OF.get(word) for word in words}, [_SIDE_OF[own] for own in words if own in _SIDE_OF]
    if "time" in words and (sides or numbers):  # Portuguese for a team
        kinds = kinds - {"time"} | {"pair"}
    kind = next((own for own in _KINDS if own in kinds), "side" if sides else "")
    if kind in ("side", "pair") and len(sides) + len(numbers) > 1:  # "A1", "Team 1 2"
        kind = "player"
    if len(numbers) > 1:  # in "Player 1, team 2" the side is the team's number
        numbers = {at: own for at, own in numbers.items() if at and _KIND_OF.get(words[at - 1]) == "pair"}
    sides += [("number", own) for own in numbers.values()]
    return Meaning(kind, *sides[0]) if sides else Meaning(kind)


def side_named(text: str) -> tuple[str, int]:
    """The way and place of a cell that says "home", "Team B" or "2"."""
    kind, way, place = meaning_of(f"team {text}")
    return (way, place) if kind == "pair" and way else ("", -1)


@lru_cache(maxsize=4096)
def means_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(fold(text)))

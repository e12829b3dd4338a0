"""The words of a written deal in English, Spanish, Portuguese and Persian, each as `fold` spells it."""

from simdom.errors import fold


def _words(*languages: str) -> frozenset[str]:
    return frozenset(fold(word) for words in languages for word in words.split())


PASSES = _words(
    "pass passes passed knock knocks knocked",
    "paso pasa pase",
    "passo passa passe passei passou toque toquei tocou",
    "پاس رد",
)
BLOCKS = _words(
    "block blocks blocked",
    "tranque tranca trancado trancada tranco cierre cierra cerrado cerrada cerró bloqueo bloqueado bloqueada",
    "cerré trancou tranquei bloqueio fechado fechada fecha fecho fechou fechei",
    "بلاک بلاك بسته قفل",
)
GOING_OUT = _words(
    "out domino dominoes", "domina dominé capicúa chuchazo", "bate bati bateu batida", "دومینو تمام"
)
ROUNDS = _words(
    "round moves move turn", "ronda vuelta jugadas jugada turno", "rodada jogadas jogada lances lance", "دور"
)
LEFT = _words("left l", "izquierda izq", "esquerda esq", "چپ")
RIGHT = _words("right r", "derecha der dcha", "direita dir", "راست")

# What may stand beside a move without changing it: labels, verbs, and the small words between them.
FILLERS = _words(
    "game play plays played lay lays laid put puts down place places placed drops lead leads led open opens "
    "opened starts goes went with the and then on at to by side end player",
    "juego partida juega jugó pone puso tira tiró coloca sale salió salida abre abrió "
    "con el la y luego después en por lado jugador",
    "jogo joga jogou põe pôs bota botou colocou sai saiu saída abriu com o e depois à na pela de jogador",
    "بازی حرکات حرکت کرد گذاشت زد انداخت آورد داد شد شروع با را و بعد سمت در بازیکن",
)

PIPS = {
    word: pip
    for pip, words in enumerate(
        (
            "zero blank cero blanco blanca branco branca صفر سفید",
            "one uno pito um ás یک",
            "two dos dois duque دو",
            "three tres terno سه",
            "four cuatro quatro quadra چهار",
            "five cinco quina پنج",
            "six seis sena شش شیش",
            "seven siete sete هفت",
            "eight ocho oito هشت",
            "nine nueve nove نه",
        )
    )
    for word in _words(words)
}
DOUBLES = _words("double", "doble mula", "duplo dupla carroça bucha", "جفت دوبل")

# A line with one of these words asks what comes next, and so is no move.
WHOSE_TURN = _words("turn next move", "toca turno", "vez", "نوبت")

WINS = _words(
    "win wins won winner winners",
    "gana ganan ganó ganaron ganador ganadora ganadores",
    "ganha ganham ganhou ganharam vence vencem venceu venceram vencedor vencedores",
    "برنده",
)
LOSES = _words("lose loses lost", "pierde pierden perdió perdieron", "perde perdem perdeu perderam", "باخت")
SCORES = WINS | _words(
    "score scores scored result points pts total",
    "marcador resultado puntos puntuación puntaje tantos tanteo anota anotan",
    "placar pontos pontuação marcam",
    "امتیاز نتیجه",
)
TEAMS = _words("team pair", "equipo pareja", "equipe time dupla", "تیم")
TEAM_NUMBERS = {
    word: number
    for number, words in enumerate(("0", "1 ۱ one uno um یک اول", "2 ۲ two dos dois دو دوم"))
    for word in _words(words)
}
RULES = _words("rules", "reglas", "regras", "قوانین قانون")

SETTINGS = {
    word: setting
    for setting, words in {
        "deal": _words("deal deal_number deal_no hand", "mano número_de_mano", "mão", "دست"),
        "opener": _words(
            "opener opens lead leads starter starts",
            "sale salida salidor abre",
            "sai saída",
            "شروع آغازگر شروع_کننده",
        ),
        "first_pass_paid": _words(
            "first_pass_paid", "primer_pase_pagado", "primeiro_passe_pago", "پاس_اول_پرداخت_شده"
        ),
    }.items()
    for word in sorted(words)
}
YES = _words("true yes", "sí verdadero", "sim verdadeiro", "بله")
NO = _words("false no", "falso", "não", "نه خیر")

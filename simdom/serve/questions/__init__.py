"""The page's side of each question that the table of questions puts on it. A module here has:

- `ENTRIES`: how many sets of rules it can take;
- `INPUTS`: what else it takes from the address;
- `arguments(asked, attached, say)`: for its public function. `attached` is what is not in the address;
- `details(result, say)`: its figures, as `headings` and `groups` of rows, and perhaps its own
  `text`, more `notes`, and the fields of the `next` question, to which it leads.
"""

from importlib import import_module

from simdom.questions.table import QUESTIONS

# By question, the public function that answers it.
FUNCTIONS = {own.folder: own.names[0] for own in QUESTIONS if own.is_on_page}
USUAL, DEAL = next(iter(FUNCTIONS)), "deal"
FORMS = {name: import_module(f"{__name__}.{name}") for name in (*FUNCTIONS, DEAL)}

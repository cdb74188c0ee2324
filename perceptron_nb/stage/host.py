"""Which kind of program shows this kernel's widgets."""

import sys

import ipywidgets
from IPython.core.getipython import get_ipython


def is_guest() -> bool:
    """Whether it is Colab, VS Code, or any host with ipywidgets 7.

    There a widget's script comes over the internet, and its messages can be lost. So a stage may not start.
    """
    in_vs_code = "__vsc_ipynb_file__" in getattr(get_ipython(), "user_ns", ())
    return in_vs_code or "google.colab" in sys.modules or ipywidgets.__version__.startswith("7.")

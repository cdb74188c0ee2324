"""`python -m perceptron_nb`, for when the scripts folder is not on the PATH."""

from perceptron_nb.cli import main

if __name__ == "__main__":
    raise SystemExit(main())

"""`python -m cramsolver`."""

from cramsolver._cli import main

if __name__ == "__main__":
    main(prog_name="cramsolver")

"""pip install ./python && SAYSO_KEY=… python examples/decorator.py"""

from sayso import NotRunError, Sayso, run

sayso = Sayso(service="billing", on_ask=lambda action: print(f"Waiting for a reviewer: {action.url}"))


@sayso.guard
def refund(order: int, amount: float) -> str:
    """Sends money back to the customer's card."""
    return f"Refunded {amount} on order {order}."


with run(task="Look into the duplicate charge on order 1009."):
    try:
        print(refund(1009, amount=600))
    except NotRunError as error:
        print(error)

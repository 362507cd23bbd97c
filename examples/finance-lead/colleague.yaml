name: colleague
role: human
description: Buys from suppliers.

name: chair
role: facilitator
description: Finds who can answer, and sums up.

# The finance lead herself. Whoever holds this NFT signs what her clone may not do alone.
name: finance-lead
role: human
description: Leads finance, and signs large payments.

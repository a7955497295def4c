# How an order ended. Each has exactly one.
string order_id
string code  # done stopped halted blocked failed refused
string message
string plan

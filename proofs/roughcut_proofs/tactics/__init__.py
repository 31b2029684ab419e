"""Ways to find a proof. They only call the kernel, so a fault here cannot prove a falsehood."""

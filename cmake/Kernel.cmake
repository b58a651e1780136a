# The flags that SHOAL_KERNEL needs in every file that defines a kernel.
set(SHOAL_KERNEL_FLAGS -ffp-contract=off -fno-math-errno)

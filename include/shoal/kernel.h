/* SHOAL_KERNEL: builds a loop vectorised. */
#ifndef SHOAL_KERNEL_H
#define SHOAL_KERNEL_H

#define SHOAL_KERNEL

#endif

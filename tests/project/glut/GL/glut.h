#include "../matrix-stack.h"

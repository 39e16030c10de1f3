#include "support/support.h"

int main(void)
{
    return run_tests();
}

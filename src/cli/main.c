#include <stdio.h>
#include <teselo/teselo.h>

int main(void)
{
    return printf("teselo %s\n", teselo_version()) < 0;
}

/* For each row of pose text on the standard input, prints a line for each part: its matrix, then its name in hex. */
#include "figure.c"

void drawPart(int part) {
    const char *sign;
    int i;
    for (i = 0; i < 16; i++) printf("%.6f ", stack[top][i]);
    for (sign = partNames[part]; *sign; sign++) printf("%02x", (unsigned char)*sign);
    printf("\n");
}

int main(void) {
    while (readPose(stdin, angles)) display();
    return top;
}

/* Stands in for GLUT: the model-view stack as the OpenGL 1.1 specification gives it, with column-major matrices. */
#include <math.h>
#include <string.h>

enum { GL_COLOR_BUFFER_BIT = 1, GL_DEPTH_BUFFER_BIT = 2, GL_MODELVIEW = 3 };

static double stack[32][16] = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
static int top;

static void glClear(int bits) { (void)bits; }
static void glMatrixMode(int mode) { (void)mode; }
static void glutSwapBuffers(void) {}
static void glPushMatrix(void) { memcpy(stack[top + 1], stack[top], sizeof stack[0]); top++; }
static void glPopMatrix(void) { top--; }

static void glTranslatef(float x, float y, float z) {
    double *m = stack[top];
    int i;
    for (i = 0; i < 3; i++) m[12 + i] += m[i] * x + m[4 + i] * y + m[8 + i] * z;
}

static void glScalef(float x, float y, float z) {
    double *m = stack[top];
    int i;
    for (i = 0; i < 3; i++) { m[i] *= x; m[4 + i] *= y; m[8 + i] *= z; }
}

static void glRotatef(float degrees, float x, float y, float z) {
    double length = sqrt(x * x + y * y + z * z), radians = degrees * atan(1.0) / 45, u[3], r[3][3], old[16];
    int i, j;
    u[0] = x / length; u[1] = y / length; u[2] = z / length;
    for (i = 0; i < 3; i++)
        for (j = 0; j < 3; j++)
            r[i][j] = u[i] * u[j] * (1 - cos(radians)) +
                      (i == j ? cos(radians) : sin(radians) * u[3 - i - j] * ((i + 1) % 3 == j ? -1 : 1));
    memcpy(old, stack[top], sizeof old);
    for (i = 0; i < 3; i++)
        for (j = 0; j < 3; j++) stack[top][4 * j + i] = old[i] * r[0][j] + old[4 + i] * r[1][j] + old[8 + i] * r[2][j];
}

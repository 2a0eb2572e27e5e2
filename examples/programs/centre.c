/* An engine in C, which plays the legal move nearest to the centre.
 *
 *   cc -o centre examples/programs/centre.c
 *   noughts arena exec:./centre random
 *
 * A question has no spaces between its parts, so simple searches can read it.
 */

#define _POSIX_C_SOURCE 200809L
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What follows `key` in the question. */
static const char *after(const char *question, const char *key) {
    return strstr(question, key) + strlen(key);
}

int main(void) {
    char *question = NULL;
    size_t capacity = 0;
    while (getline(&question, &capacity, stdin) > 0) {
        const char *rows = after(question, "\"rows\":[");
        int width = (int)strcspn(rows + 1, "\"");
        int height = ((int)strcspn(rows, "]") + 1) / (width + 3); /* two quotes and a comma each */

        const char *move = after(question, "\"legal\":["), *best = move;
        int x, y, length, best_length = 0, nearest = INT_MAX, moves = 0;
        while (sscanf(move, "[%d,%d,\"%*[^\"]\"]%n", &x, &y, &length) == 2) {
            int distance = abs(2 * x + 1 - width) + abs(2 * y + 1 - height);
            if (distance < nearest) {
                nearest = distance;
                best = move;
                best_length = length;
            }
            move += length + 1;
            moves++;
        }
        printf("{\"move\": %.*s, \"note\": \"the nearest of %d\"}\n", best_length, best, moves);
        fflush(stdout); /* or the answer would stay in this process */
    }
    free(question);
    return 0;
}

// Orchard again. It reads whole lines, leans on every assumption, and gives no water to a tree of age 5.

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char kinds[24];
static int ages[24], basket;
static double tank;

static void ask(const char *question, char line[80]) {
    printf("%s", question);
    assert(fgets(line, 80, stdin));
    line[strcspn(line, "\n")] = '\0';
}

static int plot_at(int row, int col) {
    return row >= 1 && row <= 4 && col >= 1 && col <= 6 ? (row - 1) * 6 + col - 1 : -1;
}

static void show(void) {
    const char *fence = "  +--+--+--+--+--+--+";
    printf("   1  2  3  4  5  6\n%s\n", fence);
    for (int plot = 0; plot < 24; plot++) {
        if (plot % 6 == 0) printf("%d |", plot / 6 + 1);
        if (kinds[plot]) printf("%c%d|", kinds[plot] - (ages[plot] > 2) * 32, ages[plot]);
        else printf("  |");
        if (plot % 6 == 5) printf("\n%s\n", fence);
    }
    printf("Tank: %.1f L, basket: %d/20\n", tank, basket);
}

static void pick(int row, int col) {
    int plot = plot_at(row, col), fruit = ages[plot] << (kinds[plot] == 'p');
    int sides[] = {plot_at(row, col + 1), plot_at(row, col - 1), plot_at(row + 1, col), plot_at(row - 1, col)};
    for (int side = 0; side < 4; side++)
        if (sides[side] >= 0 && kinds[sides[side]] && kinds[sides[side]] != kinds[plot]) fruit++;
    printf("You pick %d.\n", fruit);
    basket += fruit, ages[plot] = 1;
}

// Gives a refusal, or NULL.
static const char *obey(char line[80]) {
    static char needs[40];
    char word[80], kind = 0;
    int row, col = 1;
    if (strcmp(line, "help") == 0) return "Try plant, water, rain, pick, fell or quit.";
    if (strncmp(line, "rain ", 5) == 0) {
        assert(atof(line + 5) >= 0);
        if ((tank += atof(line + 5)) > 10) printf("The tank spills %.1f litres.\n", tank - 10), tank = 10;
        return NULL;
    }
    int is_watering = sscanf(line, "water %d", &row) == 1;
    if (!is_watering && sscanf(line, "plant %c %d %d", &kind, &row, &col) != 3)
        assert(sscanf(line, "%s %d %d", word, &row, &col) == 3);
    int plot = plot_at(row, col);
    if (plot < 0) return "That is outside the orchard.";
    if (is_watering) {
        int trees = 0;
        for (int at = plot; at < plot + 6; at++) trees += kinds[at] && ages[at] < 5;
        if (trees / 2.0 > tank) return sprintf(needs, "That needs %.1f litres.", trees / 2.0), needs;
        for (int at = plot; at < plot + 6; at++) ages[at] += ages[at] < 5;
        tank -= trees / 2.0;
    } else if (kind) {
        if (!strchr("ap", kind)) return "There is no such tree.";
        if (kinds[plot]) return "That plot is taken.";
        kinds[plot] = kind, ages[plot] = 0;
    } else if (!kinds[plot]) {
        return "Nothing grows there.";
    } else if (strcmp(word, "pick") == 0) {
        if (ages[plot] < 3) return "It is not ripe.";
        pick(row, col);
    } else {
        ask("Are you sure? ", line);
        assert(strcmp(line, "y") == 0 || strcmp(line, "n") == 0);
        if (*line == 'n') return "It is spared.";
        kinds[plot] = 0;
    }
    return NULL;
}

int main(void) {
    char name[80], line[80];
    ask("Who grows here? ", name);
    for (tank = -1; tank < 0 || tank > 10; tank = atof(line)) ask("Litres in the tank: ", line);
    printf("Good morning, %s.\n", name);
    show();
    while (basket < 20) {
        printf("[%d] > ", basket);
        if (!fgets(line, sizeof line, stdin) || strcmp(line, "quit\n") == 0)
            return printf("Good night, %s.\n", name), 0;
        line[strcspn(line, "\n")] = '\0';
        const char *refusal = obey(line);
        if (refusal) puts(refusal);
        else show();
    }
    puts("The basket is full!");
}

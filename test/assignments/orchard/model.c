// Orchard: grow trees, and pick a basket of fruit.

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define ROWS 4
#define COLS 6
#define RIPE 3
#define OLDEST 5
#define TANK 10
#define FULL_BASKET 20

struct tree {
    char kind;
    int age;
};

struct tree plots[ROWS + 2][COLS + 2];
double tank;
int basket;

int is_inside(int row, int col) {
    if (row < 1 || row > ROWS || col < 1 || col > COLS) {
        printf("That is outside the orchard.\n");
        return 0;
    }
    return 1;
}

struct tree *read_tree(int *row, int *col) {
    scanf("%d %d", row, col);
    if (!is_inside(*row, *col)) {
        return NULL;
    }
    if (plots[*row][*col].kind == 0) {
        printf("Nothing grows there.\n");
        return NULL;
    }
    return &plots[*row][*col];
}

void print_orchard(void) {
    printf("   1  2  3  4  5  6\n");
    for (int row = 1; row <= ROWS; row++) {
        printf("  +--+--+--+--+--+--+\n%d |", row);
        for (int col = 1; col <= COLS; col++) {
            struct tree tree = plots[row][col];
            if (tree.kind == 0) {
                printf("  |");
            } else {
                printf("%c%d|", tree.age >= RIPE ? toupper(tree.kind) : tree.kind, tree.age);
            }
        }
        printf("\n");
    }
    printf("  +--+--+--+--+--+--+\n");
    printf("Tank: %.1f L, basket: %d/%d\n", tank, basket, FULL_BASKET);
}

int plant(void) {
    char kind;
    int row, col;
    scanf(" %c %d %d", &kind, &row, &col);
    if (kind != 'a' && kind != 'p') {
        printf("There is no such tree.\n");
        return 0;
    }
    if (!is_inside(row, col)) {
        return 0;
    }
    if (plots[row][col].kind != 0) {
        printf("That plot is taken.\n");
        return 0;
    }
    plots[row][col].kind = kind;
    plots[row][col].age = 0;
    return 1;
}

int water(void) {
    int row;
    scanf("%d", &row);
    if (!is_inside(row, 1)) {
        return 0;
    }
    double needed = 0;
    for (int col = 1; col <= COLS; col++) {
        if (plots[row][col].kind != 0) {
            needed += 0.5;
        }
    }
    if (needed > tank) {
        printf("That needs %.1f litres.\n", needed);
        return 0;
    }
    tank -= needed;
    for (int col = 1; col <= COLS; col++) {
        if (plots[row][col].kind != 0 && plots[row][col].age < OLDEST) {
            plots[row][col].age++;
        }
    }
    return 1;
}

int rain(void) {
    double litres;
    scanf("%lf", &litres);
    tank += litres;
    if (tank > TANK) {
        printf("The tank spills %.1f litres.\n", tank - TANK);
        tank = TANK;
    }
    return 1;
}

int pick(void) {
    int row, col;
    struct tree *tree = read_tree(&row, &col);
    if (tree == NULL) {
        return 0;
    }
    if (tree->age < RIPE) {
        printf("It is not ripe.\n");
        return 0;
    }
    char other = tree->kind == 'a' ? 'p' : 'a';
    int fruit = tree->kind == 'p' ? 2 * tree->age : tree->age;
    fruit += plots[row - 1][col].kind == other;
    fruit += plots[row + 1][col].kind == other;
    fruit += plots[row][col - 1].kind == other;
    fruit += plots[row][col + 1].kind == other;
    printf("You pick %d.\n", fruit);
    basket += fruit;
    tree->age = 1;
    return 1;
}

int fell(void) {
    int row, col;
    struct tree *tree = read_tree(&row, &col);
    if (tree == NULL) {
        return 0;
    }
    char answer;
    printf("Are you sure? ");
    scanf(" %c", &answer);
    switch (answer) {
    case 'y':
        tree->kind = 0;
        return 1;
    default:
        printf("It is spared.\n");
        return 0;
    }
}

int main(void) {
    char name[32];
    printf("Who grows here? ");
    scanf("%31s", name);
    do {
        printf("Litres in the tank: ");
        scanf("%lf", &tank);
    } while (tank < 0 || tank > TANK);
    printf("Good morning, %s.\n", name);
    print_orchard();

    char command[32];
    while (printf("[%d] > ", basket), scanf("%31s", command) == 1) {
        int is_done = 0;
        if (strcmp(command, "plant") == 0) {
            is_done = plant();
        } else if (strcmp(command, "water") == 0) {
            is_done = water();
        } else if (strcmp(command, "rain") == 0) {
            is_done = rain();
        } else if (strcmp(command, "pick") == 0) {
            is_done = pick();
        } else if (strcmp(command, "fell") == 0) {
            is_done = fell();
        } else if (strcmp(command, "quit") == 0) {
            break;
        } else {
            printf("Try plant, water, rain, pick, fell or quit.\n");
        }
        if (is_done) {
            print_orchard();
        }
        if (basket >= FULL_BASKET) {
            printf("The basket is full!\n");
            return 0;
        }
    }
    printf("Good night, %s.\n", name);
    return 0;
}

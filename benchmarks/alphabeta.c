/* The solver's yardstick: plain alpha-beta with no table, on bit masks. Standard rules, high tiles first.
 * Reads one deal a line, as masks: the four hands, the opener's first, and the tiles that may be led.
 */
#include <stdint.h>
#include <stdio.h>
#include <time.h>

static uint32_t suit[7], hand[4];
static int pips[28], low_half[28];
static long nodes;

static int weigh(uint32_t tiles) {
    int sum = 0;
    for (; tiles; tiles &= tiles - 1) sum += pips[__builtin_ctz(tiles)];
    return sum;
}

/* The opener's team's points minus the others', after `seat` has laid a tile. */
static int search(int seat, int left, int right, int alpha, int beta) {
    nodes++;
    uint32_t ends = suit[left] | suit[right];
    if (!hand[seat] || !((hand[0] | hand[1] | hand[2] | hand[3]) & ends)) {
        int first = weigh(hand[0] | hand[2]), second = weigh(hand[1] | hand[3]);
        if (!hand[seat]) return seat & 1 ? -first : second;
        return first < second ? second : first > second ? -first : 0;
    }
    do seat = (seat + 1) & 3; while (!(hand[seat] & ends));
    for (int side = 0; side < 1 + (left != right); side++) {
        int end = side ? right : left, other = side ? left : right;
        for (uint32_t moves = hand[seat] & suit[end]; moves;) {
            int tile = 31 - __builtin_clz(moves);
            moves ^= 1u << tile;
            hand[seat] ^= 1u << tile;
            int value = search(seat, pips[tile] - end, other, alpha, beta);
            hand[seat] ^= 1u << tile;
            if (seat & 1) beta = value < beta ? value : beta;
            else alpha = value > alpha ? value : alpha;
            if (alpha >= beta) return seat & 1 ? beta : alpha;
        }
    }
    return seat & 1 ? beta : alpha;
}

int main(void) {
    for (int high = 0, tile = 0; high < 7; high++)
        for (int low = 0; low <= high; low++, tile++) {
            suit[low] |= 1u << tile, suit[high] |= 1u << tile;
            pips[tile] = low + high, low_half[tile] = low;
        }
    uint32_t allowed;
    clock_t start = clock();
    printf("{\"values\": [");
    for (int deal = 0; scanf("%u %u %u %u %u", hand, hand + 1, hand + 2, hand + 3, &allowed) == 5; deal++) {
        int best = -1000;
        for (uint32_t leads = allowed; leads;) {
            int tile = 31 - __builtin_clz(leads);
            leads ^= 1u << tile;
            hand[0] ^= 1u << tile;
            int value = search(0, low_half[tile], pips[tile] - low_half[tile], best, 1000);
            hand[0] ^= 1u << tile;
            best = value > best ? value : best;
        }
        printf(deal ? ", %d" : "%d", best);
    }
    printf("], \"nodes\": %ld, \"seconds\": %f}\n", nodes, (double)(clock() - start) / CLOCKS_PER_SEC);
}

/* The routines of src/routines.rs, as a C programmer would write them. */

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned long u32;

struct Point { short x, y; };
struct Particle { short x, y, dx, dy; };
struct Box { short x, y, width, height; };
struct Row { u16 mask, ink; };

void blit(u16 *plane, const struct Row *rows, u16 count, short x, short y) {
    if (x < 0 || x >= 144 || y < 0 || y + count > 100) return;
    u16 *word = plane + y * 15 + (x >> 4);
    u16 shift = 16 - (x & 15);
    for (; count; count--, rows++, word += 15) {
        u32 mask = (u32)rows->mask << shift, ink = (u32)rows->ink << shift;
        word[0] = (word[0] & ~(mask >> 16)) | ink >> 16;
        word[1] = (word[1] & ~mask) | ink;
    }
}

void bounce(struct Particle *p, u16 count, short gravity) {
    for (; count; count--, p++) {
        p->dy += gravity;
        p->x += p->dx;
        p->y += p->dy;
        if (p->x < 0 || p->x >= 160 * 64) p->dx = -p->dx;
        if (p->y >= 100 * 64) {
            p->y = 100 * 64 - 1;
            p->dy = (p->dy >> 2) - p->dy;
        }
    }
}

u16 overlaps(const struct Box *boxes, u16 count) {
    u16 found = 0;
    for (const struct Box *a = boxes, *end = boxes + count; a != end; a++)
        for (const struct Box *b = a + 1; b != end; b++)
            if (a->x < (short)(b->x + b->width) && b->x < (short)(a->x + a->width) &&
                a->y < (short)(b->y + b->height) && b->y < (short)(a->y + a->height))
                found++;
    return found;
}

void line(u8 *plane, short x, short y, short end_x, short end_y) {
    short dx = end_x > x ? end_x - x : x - end_x, step_x = end_x > x ? 1 : -1;
    short dy = end_y > y ? y - end_y : end_y - y, step_y = end_y > y ? 1 : -1;
    short error = dx + dy;
    for (;;) {
        if ((u16)x < 160 && (u16)y < 100) plane[y * 30 + (x >> 3)] |= 0x80 >> (x & 7);
        if (x == end_x && y == end_y) return;
        short twice = error * 2;
        if (twice >= dy) error += dy, x += step_x;
        if (twice <= dx) error += dx, y += step_y;
    }
}

void sort(struct Point *points, u16 count) {
    for (u16 i = 1; i < count; i++) {
        struct Point point = points[i];
        u16 j = i;
        for (; j > 0 && points[j - 1].y > point.y; j--) points[j] = points[j - 1];
        points[j] = point;
    }
}

void rotate(struct Point *p, u16 count, short sin, short cos) {
    for (; count; count--, p++) {
        short x = p->x, y = p->y;
        p->x = ((long)x * cos - (long)y * sin) >> 8;
        p->y = ((long)x * sin + (long)y * cos) >> 8;
    }
}

/* A group's set-up and tear-down, between which it runs in an empty folder of its own. */
#ifndef TESTS_CITY_FOLDER_H
#define TESTS_CITY_FOLDER_H

int folder_enter(void **state);
int folder_leave(void **state);

#endif

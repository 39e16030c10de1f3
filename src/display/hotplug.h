/* The kernel's announcements of cards and screens that come and go. It needs no udev. */
#ifndef TSL_DISPLAY_HOTPLUG_H
#define TSL_DISPLAY_HOTPLUG_H

/* A descriptor to poll, or -1 with errno. */
int tsl_hotplug_open(void);

/* Reads all that is waiting, and tells whether any of it may concern a graphics card. */
bool tsl_hotplug_read(int fd);

#endif

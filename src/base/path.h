/* Paths that one file gives for another. */
#ifndef TSL_BASE_PATH_H
#define TSL_BASE_PATH_H

/*
 * Resolves `reference`, which may have backslashes, against the folder of the file `from`, and
 * removes "." and ".." by their spelling, as Tiled does. The caller frees it; NULL if memory ran
 * out.
 */
char *tsl_path_resolve(const char *from, const char *reference);

#endif

// Trains a square SOM in a minimal float64 loop, and prints samples per CPU second and the quantization error as JSON.
// It estimates the throughput limit of one core. Every step searches and updates all units.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Matrix is a row-major matrix.
typedef struct {
	size_t row_count, column_count;
	double *values;
} Matrix;

static void exit_with_error(const char *message, const char *value) {
	fprintf(stderr, "%s: %s\n", message, value);
	exit(2);
}

// allocate_array returns an uninitialized array that is aligned to a cache line.
static double *allocate_array(size_t length) {
	double *array = aligned_alloc(64, (length / 8 + 1) * 64);
	if (!array) exit_with_error("aligned_alloc failed", "out of memory");
	return array;
}

// read_csv reads a numeric CSV file with a header row.
static Matrix read_csv(const char *path) {
	FILE *file = fopen(path, "r");
	if (!file) exit_with_error("cannot open", path);
	Matrix matrix = {.column_count = 1};
	for (int character; (character = fgetc(file)) != '\n' && character != EOF;) {
		if (character == ',') matrix.column_count++;
	}
	size_t length = 0, capacity = 0;
	for (double value; fscanf(file, "%lf,", &value) == 1;) {
		if (length == capacity) {
			capacity = 2 * capacity + 1024;
			matrix.values = realloc(matrix.values, capacity * sizeof value);
			if (!matrix.values) exit_with_error("out of memory while reading", path);
		}
		matrix.values[length++] = value;
	}
	if (!feof(file) || length == 0 || length % matrix.column_count != 0) exit_with_error("not a numeric table", path);
	fclose(file);
	matrix.row_count = length / matrix.column_count;
	return matrix;
}

static Matrix transpose_matrix(Matrix matrix) {
	Matrix result = {matrix.column_count, matrix.row_count, allocate_array(matrix.row_count * matrix.column_count)};
	for (size_t i = 0; i < matrix.row_count; i++) {
		for (size_t j = 0; j < matrix.column_count; j++) {
			result.values[j * matrix.row_count + i] = matrix.values[i * matrix.column_count + j];
		}
	}
	return result;
}

// find_min_index returns the index of the smallest of values, which must not be negative.
// Non-negative doubles have the order of their bits, and unlike a floating-point minimum, an integer minimum vectorizes.
static size_t find_min_index(const double *values, size_t length) {
	enum { BLOCK_LENGTH = 128 };
	int64_t min_bits = INT64_MAX;
	size_t index = 0;
	for (size_t start = 0; start < length; start += BLOCK_LENGTH) {
		size_t end = length - start < BLOCK_LENGTH ? length : start + BLOCK_LENGTH;
		int64_t block_min_bits = INT64_MAX;
		for (size_t j = start; j < end; j++) {
			int64_t bits;
			memcpy(&bits, &values[j], sizeof bits);
			block_min_bits = bits < block_min_bits ? bits : block_min_bits;
		}
		if (block_min_bits < min_bits) {
			min_bits = block_min_bits;
			index = start;
		}
	}
	while (memcmp(&values[index], &min_bits, sizeof min_bits) != 0) index++;
	return index;
}

static double square_value(double value) { return value * value; }

// find_winner returns the unit nearest to x, and stores every unit's squared distance in distances.
// weights has one row per input dimension and one column per unit, so the inner loops vectorize.
static size_t find_winner(Matrix weights, const double *restrict x, double *restrict distances) {
	size_t unit_count = weights.column_count;
	for (size_t j = 0; j < unit_count; j++) distances[j] = square_value(x[0] - weights.values[j]);
	for (size_t k = 1; k < weights.row_count; k++) {
		const double *restrict w = &weights.values[k * unit_count];
		for (size_t j = 0; j < unit_count; j++) distances[j] += square_value(x[k] - w[j]);
	}
	return find_min_index(distances, unit_count);
}

// compute_gaussian stores exp(−d²/2σ²) in kernel[side + d] for |d| < side, with one call of exp.
// It flushes values below 1e-12 to 0, because subnormal arithmetic is slow.
static void compute_gaussian(double *kernel, size_t side, double sigma) {
	double base = exp(-0.5 / (sigma * sigma));
	double value = 1;
	double factor = base; // base^(2d+1)
	double squared_base = base * base;
	for (size_t d = 0; d < side; d++) {
		kernel[side + d] = kernel[side - d] = value;
		value *= factor;
		factor *= squared_base;
		if (value < 1e-12) value = factor = 0;
	}
}

// update_weights applies w += step_sizes[j]·(x − w) to each unit j.
static void update_weights(Matrix weights, const double *restrict x, const double *restrict step_sizes) {
	for (size_t k = 0; k < weights.row_count; k++) {
		double *restrict w = &weights.values[k * weights.column_count];
		for (size_t j = 0; j < weights.column_count; j++) w[j] += step_sizes[j] * (x[k] - w[j]);
	}
}

int main(int argc, char **argv) {
	if (argc != 4) exit_with_error("usage", "train_loop SAMPLES_CSV WEIGHTS_CSV STEP_COUNT");
	Matrix samples = read_csv(argv[1]);
	Matrix weights = transpose_matrix(read_csv(argv[2]));
	long step_count = atol(argv[3]);
	size_t dim = samples.column_count, unit_count = weights.column_count, side = lround(sqrt(unit_count));
	if (weights.row_count != dim || side * side != unit_count) exit_with_error("not a square lattice for these samples", argv[2]);
	if (step_count < 1) exit_with_error("STEP_COUNT must be positive", argv[3]);

	double *distances = allocate_array(unit_count);
	double *step_sizes = allocate_array(unit_count);
	double *kernel = allocate_array(2 * side);
	uint64_t random_state = 1;

	clock_t start_time = clock();
	for (long step = 0; step < step_count; step++) {
		random_state = random_state * 6364136223846793005u + 1442695040888963407u; // Knuth's MMIX generator
		const double *x = &samples.values[(uint32_t)(random_state >> 32) % (uint32_t)samples.row_count * dim];
		double fraction = (double)step / step_count;
		double rate = (1 - fraction) * 0.5 + fraction * 0.01;
		compute_gaussian(kernel, side, (1 - fraction) * side / 2 + fraction);

		size_t winner = find_winner(weights, x, distances);
		const double *row_kernel = &kernel[side - winner / side];
		const double *column_kernel = &kernel[side - winner % side];
		for (size_t row = 0; row < side; row++) {
			double row_rate = rate * row_kernel[row];
			for (size_t column = 0; column < side; column++) step_sizes[row * side + column] = row_rate * column_kernel[column];
		}
		update_weights(weights, x, step_sizes);
	}
	double training_seconds = (double)(clock() - start_time) / CLOCKS_PER_SEC;

	double distance_sum = 0;
	for (size_t i = 0; i < samples.row_count; i++) {
		size_t winner = find_winner(weights, &samples.values[i * dim], distances);
		distance_sum += sqrt(distances[winner]);
	}
	printf("{\"program\": \"c-loop\", \"samples_per_second\": %.0f, \"quantization_error\": %g}\n", step_count / training_seconds,
		distance_sum / samples.row_count);
}

// The two dot products that a step's direction and its length follow from. A group only leaves its part of
// one, and every group of the next kernel adds those up. That takes half as long as finishDot().

const int kResidualDotZ = 0;
const int kCurvature = 1;

/// They lie after those of finishDot(), which a group may write while another still reads these.
const uint kFirstProduct = kMostDotGroups / 2;

/// Every thread must call it, with its own sum.
void leaveProduct(int product, float sum)
{
    sum = sumOverGroup(vec2(sum, 0)).x;
    if (THREAD == 0)
        groupSums[kFirstProduct + groupIndex()][product] = sum;
}

/// Every thread must call it. It gets the first `count` of them.
vec2 takeProducts(int count)
{
    precise vec2 sum = vec2(0);
    [[unroll]] for (uint first = 0; first < kPressureGroups; first += kGroupSize) [[unroll]]
        for (int product = 0; product < count; ++product) {
            float part = groupSums[kFirstProduct + first + THREAD][product];
            sum[product] += first + THREAD < groupCount() ? part : 0.0;
        }
    sumRuns(sum);
    return sumOfRuns();
}

/// Every thread must call it at the end of an iteration, with its own sum of the new residual's squares.
/// `earlier` is the count of those before.
void finishStep(vec2 products, float squared, int earlier)
{
    vec2 sums = vec2(squared, 0);
    if (!finishDot(sums))
        return;
    solve.residualDotZ = products[kResidualDotZ];
    takeResidual(sums.x, earlier + 1);
}

const ORDERS = 3:5

"""
    score(estimate, truth) -> (order3, order4, order5)

The mean KL(true ‖ estimate) in nats, over the nodes that are in a graphlet of each order. Each
matrix holds frequencies or counts, in 29 columns.
"""
function score(estimate::AbstractMatrix{<:Real}, truth::AbstractMatrix{<:Real})
    rows = size(truth, 1)
    size(estimate) == size(truth) == (rows, GRAPHLETS) ||
        refuse("the matrices must have $GRAPHLETS columns and equally many rows")
    estimated_rows = Matrix{Float64}(transpose(estimate))
    true_rows = Matrix{Float64}(transpose(truth))
    by_order = zeros(length(ORDERS))
    @checked dg_score(estimated_rows, true_rows, rows, by_order, length(by_order))
    return NTuple{length(ORDERS),Float64}(by_order)
end

"""
    score_counts(estimate, truth) -> (; miss_rate, log_error)

The error of estimated counts, of 29 graphlets or of 73 orbits. `miss_rate` is the share of the cells in
which 1 + estimate and 1 + truth differ by more than a factor of two. `log_error` is the mean of
|ln(1 + estimate) − ln(1 + truth)|.
"""
function score_counts(estimate::AbstractMatrix{<:Real}, truth::AbstractMatrix{<:Real})
    size(estimate) == size(truth) && size(truth, 2) in ESTIMATED_COLUMNS ||
        refuse("the matrices must have one size, with $GRAPHLETS or $NODE_ORBITS columns")
    estimated_rows = Matrix{Float64}(transpose(estimate))
    true_rows = Matrix{Float64}(transpose(truth))
    miss_rate = Ref{Float64}()
    log_error = Ref{Float64}()
    @checked dg_score_counts(estimated_rows, true_rows, length(true_rows), miss_rate, log_error)
    return (miss_rate=miss_rate[], log_error=log_error[])
end

"""Each case where R is silently wrong or empty: R's answer, then ours.

docs/differences-from-r.md has a row for each.
"""

import numpy as np
import pandas as pd
import pytest

import pyforecastcv as fc

from .tolerances import CLOSED_FORM, SEARCHED_LAMBDA

AIR = fc.load_dataset("AirPassengers")[:36]
NOISE = np.random.default_rng(0).normal(size=(2, 70)).round(3)
WALK = NOISE[0].cumsum().round(3)
DETECT = "detectSpuriousRegCV(y, xreg = x)"


def test_series_with_different_dates_are_matched_by_date(r):
    y = fc.ts(2 * WALK + NOISE[1] / 4, start=1950)[:65]
    x = fc.ts(WALK[5:], start=1955)
    assert r(DETECT, y=y, x=x)["SpuriousRegression"]
    with pytest.warns(fc.DataWarning, match="leaves out 5 rows of y and 5 of xreg"):
        result = fc.detectSpuriousRegCV(y, xreg=x)
    assert not result.SpuriousRegression
    r.matches(result, DETECT, y=y[5:], x=x[:60])


def test_undated_series_of_unequal_length_are_cut_at_the_end(r):
    with pytest.warns(fc.DataWarning, match="different lengths"):
        result = fc.detectSpuriousRegCV(WALK, xreg=NOISE[1, :50])
    r.matches(result, DETECT, y=WALK, x=NOISE[1, :50])


def test_a_regressor_with_a_large_offset_is_kept(r):
    y, x = 2 * WALK + NOISE[1] / 4, WALK + 1e9
    assert r(DETECT, y=y, x=x)["SpuriousRegression"]
    result = fc.detectSpuriousRegCV(y, xreg=x)
    assert not result.SpuriousRegression
    r.matches(result, DETECT, y=y, x=x - 1e9)


def test_rounding_noise_is_not_a_regressor():
    data = {"y": WALK, "offset": NOISE[1] + 1e11, "same": NOISE[1]}
    data["constant"] = np.resize([0.1 + 0.2, 0.3], 70)
    assert list(fc.tslm("y ~ .", data).coefficients.dropna().index) == ["(Intercept)", "offset"]


def test_a_function_that_fails_in_every_fold_is_an_error(r):
    assert r("tsCV(y, function(y, h) rfw(y, h))", y=AIR).isna().all()
    with pytest.raises(ValueError, match="every fold, with AttributeError") as caught:
        fc.tsCV(AIR, lambda y, h: fc.rfw(y, h))
    assert isinstance(caught.value.__cause__, AttributeError)


def test_a_function_without_newxreg_is_an_error(r):
    assert r("tsCV(y, function(y, h, xreg) naive(y, h), xreg = y)", y=AIR).isna().all()
    with pytest.raises(ValueError, match="unexpected keyword argument 'newxreg'"):
        fc.tsCV(AIR, lambda y, h, xreg: fc.naive(y, h), xreg=AIR)


def test_failed_folds_give_the_same_numbers_and_one_warning(r):
    def fussy(y, h):
        if len(y) % 4 == 0:
            raise RuntimeError(f"{len(y)} is a multiple of four")
        return fc.meanf(y, h)

    with pytest.warns(fc.FoldWarning, match="8 of 35 folds: RuntimeError: 4 is a") as caught:
        errors = fc.tsCV(AIR, fussy)
    assert len(caught) == 1
    r.matches(errors, "tsCV(y, function(y, h) if (length(y) %% 4) meanf(y, h) else stop())", y=AIR)


@pytest.mark.parametrize("wrap", [False, True])
def test_rank_deficient_folds_give_the_same_numbers_and_one_warning(r, wrap):
    step = np.arange(36.0) // 20
    function = (lambda y, h, **rest: fc.linRegCV(y, h, **rest)) if wrap else fc.linRegCV
    with pytest.warns(fc.FoldWarning, match="20 of 35 folds: The fit is rank-deficient") as caught:
        errors = fc.tsCV(AIR, function, xreg=step)
    assert len(caught) == 1
    r.matches(errors, "tsCV(y, linRegCV, xreg = x)", y=AIR, x=step)


def test_an_unknown_argument_is_an_error(r):
    assert r("identical(tsCV(y, rwf, drfit = TRUE), tsCV(y, rwf))", y=AIR)
    with pytest.raises(ValueError, match="'drfit'"):
        fc.tsCV(AIR, fc.rwf, drfit=True)


def test_an_infinite_value_is_an_error(r):
    y = AIR.mask(np.arange(36) == 9, np.inf)
    assert r("tsCV(y, rwf, drift = TRUE)", y=y)[9:].isna().all()
    with pytest.raises(ValueError, match=r"y is infinite at position 9 \(1949-10\)"):
        fc.tsCV(y, fc.rwf, drift=True)


@pytest.mark.parametrize(
    ("y", "x", "message"),
    [
        (np.full(40, 0.1), WALK[:40], "y is constant"),
        (np.r_[WALK[:20], np.full(20, np.nan)], WALK[:40], "nothing to score"),
        (np.arange(40) / 10, np.arange(40) * 0.3, "to within rounding"),
    ],
)
def test_the_detector_refuses_when_there_is_nothing_to_decide(r, y, x, message):
    in_r = r(DETECT, y=y, x=x)
    assert not max(in_r["CV_MSE_lm"], in_r["CV_MSE_naive"]) > CLOSED_FORM**2
    with pytest.raises(ValueError, match=message):
        fc.detectSpuriousRegCV(y, xreg=x)


def test_the_detector_warns_when_few_errors_decide(r):
    with pytest.warns(fc.DataWarning, match="Only 9 errors"):
        result = fc.detectSpuriousRegCV(WALK[:30], xreg=NOISE[1, :30])
    r.matches(result, DETECT, y=WALK[:30], x=NOISE[1, :30])
    assert fc.detectSpuriousRegCV(WALK[:31], xreg=NOISE[1, :31]).n_errors == 10


@pytest.mark.parametrize(("name", "row"), [("naive", 0), ("snaive", 11)])
def test_the_fold_of_one_season_is_kept(r, name, row):
    assert np.isnan(r(f"tsCV(y, {name})", y=AIR).iloc[row])
    assert fc.tsCV(AIR, getattr(fc, name)).iloc[row] == AIR.iloc[row + 1] - AIR.iloc[0]


def test_a_fractional_frequency_is_rounded_for_snaive_and_refused_for_season(r):
    y = fc.ts(np.arange(120.0), frequency=52.18)
    assert r("snaive(y, 1)$mean[1]", y=y) == 120 - 53
    assert fc.snaive(y, 1).mean.iloc[0] == 120 - 52
    assert r("length(coef(tslm(y ~ season)))", y=y) > 100
    with pytest.raises(ValueError, match="Use fourier"):
        fc.tslm("y ~ season", {"y": y})


def test_a_drift_of_exactly_zero_still_costs_a_degree_of_freedom(r):
    y = [0.0, 1, 0, 1, 0]
    upper = fc.rwf(y, 1, drift=True).upper.to_numpy()
    assert (r("rwf(y, 1, drift = TRUE)$upper[1, ]", y=y).to_numpy() < upper[0] * 0.95).all()
    r.matches(upper, "rwf(y + 1e-12 * 1:5, 1, drift = TRUE)$upper", y=y)


def test_meanf_counts_only_observed_values(r):
    y = np.array([np.nan, 1, 3, np.nan, np.nan, 8, 7, 12])
    upper = fc.meanf(y, 1).upper.to_numpy()
    assert (r("meanf(y, 1)$upper[1, ]", y=y).to_numpy() < upper[0]).all()
    r.matches(upper, "meanf(y[!is.na(y)], 1)$upper", y=y)


def test_bias_adjusted_walks_have_fitted_values(r):
    assert r("rwf(y, lambda = 0.5, biasadj = TRUE)$fitted", y=AIR).isna().all()
    code = """f <- rwf(y, lambda = 0.5)
    InvBoxCox(BoxCox(f$fitted, 0.5), 0.5, TRUE, var(f$residuals, na.rm = TRUE))"""
    r.matches(fc.rwf(AIR, lambda_=0.5, biasadj=True).fitted, code, y=AIR)


def test_the_log_of_zero_is_an_error(r):
    y = AIR.mask(np.arange(36) == 9, 0)
    assert r("meanf(y, 1, lambda = 0)$mean[1]", y=y) == 0
    with pytest.raises(ValueError, match="y is zero at position 9"):
        fc.meanf(y, lambda_=0)
    with pytest.warns(fc.DataWarning, match="1 values not above 0"):
        r.matches(fc.meanf(y, lambda_=-0.5).mean, "meanf(y, lambda = -0.5)$mean", y=y)


def test_meanf_takes_lambda_auto(r):
    assert r("inherits(try(meanf(y, lambda = 'auto'), silent = TRUE), 'try-error')", y=AIR)
    code = "meanf(y, lambda = BoxCox.lambda(y, lower = -0.9))"
    r.matches(fc.meanf(AIR, lambda_="auto"), code, y=AIR, rtol=SEARCHED_LAMBDA)


def test_a_forecast_without_future_regressors_is_an_error(r):
    y, x = fc.ts(WALK[:8]), NOISE[1, :8]
    fit = fc.tslm("y ~ x", {"y": y, "x": x})
    r.matches(fit.fitted.to_numpy(), "forecast(tslm(y ~ x), h = 8)$mean", y=y, x=x)
    with pytest.raises(ValueError, match="needs future values of x"):
        fc.forecast(fit, 8)


def test_a_dot_means_the_other_columns(r):
    change = fc.load_dataset("uschange")[:30]
    on_itself = r("coef(tslm(Consumption ~ ., data = u))", u=change)["dataConsumption"]
    assert on_itself == pytest.approx(1)
    fit = fc.tslm("Consumption ~ .", change)
    r.matches(fit.coefficients, "coef(lm(Consumption ~ ., data = u))", u=change)


def test_snaive_bootstraps_when_asked(r):
    assert r("identical(snaive(y, bootstrap = TRUE)$upper, snaive(y)$upper)", y=AIR)
    code = "set.seed(2); rwf(y, 24, lag = 12, bootstrap = TRUE, npaths = 50)"
    r.matches(fc.snaive(AIR, bootstrap=True, npaths=50, seed=2), code, y=AIR)


def test_bootstrapped_paths_drift_once_for_each_lag(r):
    code = "set.seed(2); f <- rwf(y, 12, TRUE, 95, lag = 12, bootstrap = TRUE, npaths = 200)\n"
    assert r(code + "f$lower[12] > f$mean[12]", y=AIR)
    ours = fc.rwf(AIR, 12, True, 95, lag=12, bootstrap=True, npaths=200, seed=2)
    assert ((ours.lower["95%"] < ours.mean) & (ours.mean < ours.upper["95%"])).all()
    r.matches(ours.upper.iloc[0, 0], code + "f$upper[1]", y=AIR)


def test_tscv_matches_regressors_by_date(r):
    y, x = fc.ts(WALK[:30], start=1950), fc.ts(NOISE[1, :30], start=1947)
    with pytest.warns(fc.DataWarning, match="no row for 3 of the 30"):
        errors = fc.tsCV(y, fc.linRegCV, xreg=x, initial=3)
    matched = pd.DataFrame({"y": y, "x": x}).loc[y.index, "x"]
    r.matches(errors, "tsCV(y, linRegCV, xreg = x, initial = 3)", y=y, x=matched)

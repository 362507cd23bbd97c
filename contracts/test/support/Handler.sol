// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title A test that is its own fuzzing target
abstract contract Handler {
    struct FuzzSelector {
        address target;
        bytes4[] selectors;
    }

    bytes4[] private _selectors;

    /// @notice The runner asks this for what to call.
    function targetSelectors() external view returns (FuzzSelector[] memory targets) {
        targets = new FuzzSelector[](1);
        targets[0] = FuzzSelector(address(this), _selectors);
    }

    /// @notice Without this, the runner would also call everything that `setUp` deployed.
    function targetContracts() external view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(this);
    }

    function _target(bytes4 selector) internal {
        _selectors.push(selector);
    }

    function _attempt(address target, bytes memory call) internal returns (bool success) {
        // solhint-disable-next-line avoid-low-level-calls
        (success,) = target.call(call);
    }

    /// @dev Hashed, so that one seed gives many even choices.
    function _roll(uint256 seed, bytes32 what, uint256 sides) internal pure returns (uint256) {
        return uint256(keccak256(abi.encode(seed, what))) % sides;
    }
}

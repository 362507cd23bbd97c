// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title Creates a deployment's contracts in order, each exactly once
/// @notice The contracts hold each other's addresses before they exist. Those follow from this contract's nonce,
/// which nothing else can move, so the deployer's own transactions never spoil a half-finished deployment.
/// @dev It has no power over what it creates.
contract DeploymentFactory {
    /// @notice Who may create.
    address public immutable deployer = msg.sender;

    /// @notice Tells this deployment from any other by the same deployer.
    bytes32 public immutable salt;

    /// @notice How many contracts exist. The next has the address of this contract's nonce `created + 1`.
    uint256 public created;

    error NotDeployer(address caller);
    error OutOfTurn(uint256 index, uint256 created);
    error CreationFailed(uint256 index);

    constructor(bytes32 salt_) {
        salt = salt_;
    }

    /// @notice Creates the contract at `index`, which must be the next. A failure leaves its address free.
    function create(uint256 index, bytes memory code) external returns (address made) {
        require(msg.sender == deployer, NotDeployer(msg.sender));
        require(index == created, OutOfTurn(index, created));
        ++created;
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            made := create(0, add(code, 32), mload(code))
        }
        require(made != address(0), CreationFailed(index));
    }
}

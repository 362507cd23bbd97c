// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Action, Bound} from "../interfaces/Types.sol";

/// @title The EIP-712 struct that an approver signs
library Confirmations {
    bytes32 private constant CONFIRMATION_TYPEHASH = keccak256(
        "Confirmation(bytes32 decisionId,uint32 attempt,Action action,Bound[] bounds,uint32 agentEpoch,uint32 approverEpoch)"
        "Action(address target,uint256 value,bytes data,address allowanceToken,uint256 allowance)"
        "Bound(address asset,int256 min,int256 max)"
    );
    bytes32 private constant ACTION_TYPEHASH =
        keccak256("Action(address target,uint256 value,bytes data,address allowanceToken,uint256 allowance)");
    bytes32 private constant BOUND_TYPEHASH = keccak256("Bound(address asset,int256 min,int256 max)");

    /// @notice The struct hash of a `Confirmation`.
    function hash(
        bytes32 decisionId,
        uint32 attempt,
        Action calldata action,
        Bound[] calldata bounds,
        uint32 agentEpoch,
        uint32 approverEpoch
    ) internal pure returns (bytes32) {
        return keccak256(
            abi.encode(
                CONFIRMATION_TYPEHASH, decisionId, attempt, _hash(action), _hash(bounds), agentEpoch, approverEpoch
            )
        );
    }

    function _hash(Action calldata action) private pure returns (bytes32) {
        return keccak256(
            abi.encode(
                ACTION_TYPEHASH,
                action.target,
                action.value,
                keccak256(action.data),
                action.allowanceToken,
                action.allowance
            )
        );
    }

    function _hash(Bound[] calldata bounds) private pure returns (bytes32) {
        bytes32[] memory hashes = new bytes32[](bounds.length);
        for (uint256 i; i < bounds.length; ++i) {
            hashes[i] = keccak256(abi.encode(BOUND_TYPEHASH, bounds[i]));
        }
        return keccak256(abi.encodePacked(hashes));
    }
}

// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC1155Holder} from "@openzeppelin/contracts/token/ERC1155/utils/ERC1155Holder.sol";
import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {ERC721Holder} from "@openzeppelin/contracts/token/ERC721/utils/ERC721Holder.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {ERC7739} from "@openzeppelin/contracts/utils/cryptography/signers/draft-ERC7739.sol";
import {LowLevelCall} from "@openzeppelin/contracts/utils/LowLevelCall.sol";
import {IERC6551Account} from "erc6551/interfaces/IERC6551Account.sol";
import {IERC6551Executable} from "erc6551/interfaces/IERC6551Executable.sol";
import {ERC6551AccountLib} from "erc6551/lib/ERC6551AccountLib.sol";
import {Signers} from "./libraries/Signers.sol";

/// @title An agent's ERC-6551 wallet
/// @notice It obeys the agent's owner, always, and `Decisions`. Its ERC-1271 signatures are the current
/// owner's, wrapped as ERC-7739 says, so that one made for this account is good for no other.
contract AgentAccount is IERC6551Account, IERC6551Executable, ERC7739, ERC721Holder, ERC1155Holder {
    uint8 private constant CALL = 0;

    /// @notice The contract that executes the agent's decisions.
    address public immutable decisions;

    /// @inheritdoc IERC6551Account
    uint256 public state;

    error NotAuthorized(address caller);
    error UnsupportedOperation(uint8 operation);

    constructor(address decisions_) EIP712("Quorate", "1") {
        decisions = decisions_;
    }

    /// @inheritdoc IERC6551Account
    receive() external payable {}

    /// @notice Calls `to`, and passes on its result or its revert. CALL is the only operation.
    function execute(address to, uint256 value, bytes calldata data, uint8 operation)
        external
        payable
        returns (bytes memory)
    {
        require(msg.sender == decisions || msg.sender == owner(), NotAuthorized(msg.sender));
        require(operation == CALL, UnsupportedOperation(operation));
        ++state;
        if (!LowLevelCall.callNoReturn(to, value, data)) LowLevelCall.bubbleRevert();
        return LowLevelCall.returnData();
    }

    /// @inheritdoc IERC6551Account
    function isValidSigner(address signer, bytes calldata) external view returns (bytes4) {
        return signer != address(0) && signer == owner() ? IERC6551Account.isValidSigner.selector : bytes4(0);
    }

    /// @inheritdoc IERC6551Account
    function token() public view returns (uint256 chainId, address tokenContract, uint256 tokenId) {
        return ERC6551AccountLib.token();
    }

    /// @notice The holder of the agent's NFT, or zero if that lives on another chain.
    function owner() public view returns (address) {
        (uint256 chainId, address tokenContract, uint256 tokenId) = token();
        return chainId == block.chainid ? IERC721(tokenContract).ownerOf(tokenId) : address(0);
    }

    /// @inheritdoc ERC1155Holder
    function supportsInterface(bytes4 interfaceId) public view override returns (bool) {
        return interfaceId == type(IERC6551Account).interfaceId
            || interfaceId == type(IERC6551Executable).interfaceId || super.supportsInterface(interfaceId);
    }

    function _rawSignatureValidation(bytes32 hash, bytes calldata signature)
        internal
        view
        override
        returns (bool)
    {
        return Signers.hasSigned(owner(), hash, signature);
    }
}
